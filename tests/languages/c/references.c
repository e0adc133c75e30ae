#include <stdio.h>
#include "lib/ring.h"

static size_t measure(struct ring *ring)
{
	slot_t *slot = (slot_t *)first_slot(ring);
	struct cursor cursor;

	/* not_called(ring) */
	if (ring->ops->ready(ring))
		printf("nor_this(%d)", sizeof(cursor));
	return 0;
}

int on_one_line(void) { mode_t mode = current_mode(); return mode; }
