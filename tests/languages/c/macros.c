static DEFINE_MUTEX(lock);
static DEVICE_ATTR(speed, 0444, show_speed, NULL);
DEFINE_PER_CPU(struct stats, stats);
static int debug __read_mostly = 1;

struct header {
	DECLARE_BITMAP(seen, 64);
	char __user *buffer;
	unsigned long __unused[2];
} __packed;

static int __init start(void)
{
	return 0;
}
module_init(start)
MODULE_LICENSE("MIT");

asmlinkage void noinstr enter(struct regs *regs)
	__releases(lock)
{
	min_t(unsigned int, 1, 2);
}

SYSCALL_DEFINE2(rename, const char __user *, from, const char __user *, to)
{
	return 0;
}

int WINAPI WinMain(HINSTANCE instance, int show)
{
	return 0;
}

TEST(lists, start_empty)
{
}

int misplaced_brace(int a)
{
	if (a) {
		a--;
}
	return a;
}
