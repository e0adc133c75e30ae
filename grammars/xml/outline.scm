(Comment) @comment

; An element is named by the attribute that identifies it, or else by its tag.
((element (STag (Attribute (Name) @_key (AttValue) @name)) . (_) @body) @def.key
  (#match? @_key "^(\\w+:)?([Ii]d|[Nn]ame|[Kk]ey|Include)$"))
((element (EmptyElemTag (Attribute (Name) @_key (AttValue) @name))) @def.key
  (#match? @_key "^(\\w+:)?([Ii]d|[Nn]ame|[Kk]ey|Include)$"))
(element (STag . (Name) @name) . (content . (CharData) .)) @def.key
(element (STag . (Name) @name) . (_) @body) @def.key
(element (EmptyElemTag . (Name) @name)) @def.key
