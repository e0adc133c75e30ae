(section "adornment" @level.style @attach . (title) @name . "adornment" @level.style @body) @def.section
(section (title) @name . "adornment" @level.style @body) @def.section
