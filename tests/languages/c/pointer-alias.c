typedef struct {
    int x;
} POINT, *PPOINT;

typedef enum { OFF, ON } STATE, *PSTATE;

typedef struct tagLINE {
    int length;
} LINE, *PLINE;
