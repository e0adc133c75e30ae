namespace Shop;

public class Cart
{
    public void Add(int item)
    {
        if (item > 0) {
            Store(item,
    }

    public int Total { get; set; }
}

public class After { }
