#ifdef _WIN32
int open_port(void)
{
	return 1;
}
#else
int open_port(void)
{
	return 2;
}
#endif

#if 0
int never(void) { it's not code
#endif

#ifdef WIDE
int run(long size)
#else
int run(int size)
#endif
{
#if A
# if B
	if (size) {
# else
	if (!size) {
# endif
#else
	while (size) {
#endif
		size--;
	}
	return size;
}

char *
old_style(text, compare)
	char *text; /* not null */
	int (*compare)();
{
	return text;
}

main(argc)
{
}
