(section "adornment" @level.style . (title) @name . "adornment" @level.style @body) @def.section
(section (title) @name . "adornment" @level.style @body) @def.section
