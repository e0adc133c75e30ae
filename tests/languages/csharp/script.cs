var total = Add(1, 2);
Console.WriteLine(total);

static int Add(int a, int b)
{
    return a + b;
}
