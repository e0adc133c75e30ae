; `<T>value`, which TSX reads as an element.
(type_assertion (type_arguments (_) @of)) @expr.instance
