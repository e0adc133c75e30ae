; The template, and custom blocks such as <i18n>.
(document (template_element (start_tag (tag_name) @name) . (_) @body) @def.section)
(document (element (start_tag (tag_name) @name) . (_) @body) @def.section)
