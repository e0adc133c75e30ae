-include config.mk $(wildcard *.d)

# The compiler.
CC ?= cc
FLAGS+=-O2 # fast
export PATH := $(HOME)/bin:$(PATH)
override LEVEL = 2
NOW != date +%H:%M
EMPTY =
SOURCES = a.c \
	b.c \
	$(if $(X),c:d)
obj-$(CONFIG_A) += a.o

define greet =
fake: target
	echo $(1)
endef

$(foreach name,$(NAMES),\
  $(eval $(name): fake))

.PHONY: all clean
all: $(OUT)/app docs | out ## Builds everything
	@echo "a: b" # c
	for x in a b; do \
echo $$x; \
	done

ifdef VERBOSE
	echo more
endif

# After the recipe.
clean distclean::
	rm -f *.o

app: FLAGS += -g
%.o: %.c ; $(CC) -c $<
$(OBJECTS:.o=.d): %.d: %.c
	touch $@

OS ?= none
ifeq ($(OS),Windows_NT)
	SUFFIX = .exe
else
  SUFFIX =
endif
include: header.h
test\:unit one \
  two &: \
  all
	@true
LAST = \
	1 \
