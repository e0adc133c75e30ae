class Shelf
{
    private const int Low = 1,
        High = 2;
    public event Action Filled, Emptied;

    public int Width // in millimetres
    {
        get { return High - Low; }
    }
}
