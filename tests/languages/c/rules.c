#include <stdio.h>

#define LIMIT 64 /* in bytes */
#define QUIET 
/* The larger of two. */
#define MAX(a, b) \
	((a) > (b) ? /* left */ (a) : (b))
#define HOME "http://example.test/*"

/* A link of the list. */
typedef struct node {
	struct node *next, *previous;
	unsigned int marked : 1;
	union {
		int number;
		char *text;
	};
	struct {
		int line;
	} place;
	void (*release)(struct node *);
} node_t, *node_p;

typedef struct pool {
	int used;
} pool;

typedef enum {
	RED = 1,
#define RED RED
	GREEN,
} colour;

typedef int (*visit_fn)(node_t *);

static const struct {
	const char *name;
} names[] = {
	{ "one" },
};

static int (*hook)(int);
extern int log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/**
 * Walks the list.
 */
__attribute__((hot))
static int
walk(node_t *list, /* may be null */
     visit_fn visit)
{
	int seen = 0;
#define STEP 1
	for_each_node(item, list)
		if (visit(item))
			seen += STEP;
done:
	return seen;
}

int (*pick(int kind))(node_t *)
{
	struct local {
		int depth;
	} state;
	int twice(int n)
	{
		return n * 2;
	}
	return 0;
}

/*
#define COMMENTED_OUT 1
#if 0
*/
int last(void) { return 0; }
