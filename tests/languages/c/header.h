#ifndef RING_H
#define RING_H

#ifndef RING_DEBUG
#define RING_DEBUG
#endif

__BEGIN_DECLS

RING_API int ring_open(const char *path) RING_NONNULL(1);
RING_API int (ring_close) (int ring);
RING_EXPORT(char *) ring_name(int ring);
extern int ring_old OF((int ring));
int RING_NAME(ring_reset)(int ring);
register long ring_top __asm__("sp");
typedef void (RING_CALL *ring_callback)(int ring);

struct RING_PACKED ring_slot {
	int size;
};

__END_DECLS

#endif /* RING_H
          ends here */
