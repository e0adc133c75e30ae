before:
	echo a

edited: $(wildcard
    echo spaces

define OPEN
after:
	echo b
