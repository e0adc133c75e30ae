include common.mk

all: build test
	echo done
