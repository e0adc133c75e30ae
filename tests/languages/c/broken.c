struct point {
	int x;
	int
};

int unclosed(int a)
{
	if (a) {
		return call(a,
}

int after(void)
{
	return 0;
}
