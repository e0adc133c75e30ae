(comment) @comment

; A merge key declares nothing.
((block_mapping_pair key: (_) @name ":" @value value: (flow_node)) @def.key (#not-eq? @name "<<"))
(block_mapping_pair key: (_) @name value: (block_node (anchor) [(block_mapping) (block_sequence) (block_scalar)] @body)) @def.key
(block_mapping_pair key: (_) @name ":" @body value: (block_node)) @def.key
(block_mapping_pair key: (_) @name !value) @def.key
(flow_pair key: (_) @name value: (_)? @value) @def.key

; The first key of an item keeps its dash, which shows where the item starts.
(block_sequence_item (block_node (block_mapping . (block_mapping_pair) @wrap.inner))) @group

(_ key: (flow_node [(anchor) (tag)] [(plain_scalar) (single_quote_scalar) (double_quote_scalar)] @peel.to) @peel)
