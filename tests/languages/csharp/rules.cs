using System;

[assembly: Marker]

namespace Shop.Orders;

/// <summary>
/// What a customer asked for.
/// </summary>
[Serializable]
public sealed partial class Order<T>(int id) : Entity, IOrder where T : new()
{
    #region State { it's hidden
    public const int Limit = 10;
    private readonly List<T> _lines = new List<T>();
    private int _first, _last;
    public event EventHandler Changed;
    #endregion

    public required string Name { get; init; }
    public int Count => _lines.Count;
    public (int Low, int High) Range
    {
        get { return (_first, _last); }
    }
    public T this[int index] => _lines[index];

    public Order() : this(0) { }
    ~Order() { }

    [Obsolete("use Send")]
    public async Task<bool> Submit<U>(
        U target, // where to
        int tries = 3)
    {
        var text = $"""
            { {Name} }
            """;
        bool Ready() => @"}""" != text;
        return Ready();
    }

    void IDisposable.Dispose() { }

    [Pure]
    public static Order<T> operator +(Order<T> a, Order<T> b) => a;
    public static implicit operator int(Order<T> order) => order.Count;
}

public record Line(string Item, int Amount);

public readonly record struct Money(decimal Value);

public delegate void Shipped(int id);

public interface IOrder
{
    int Count { get; }
}

public enum State
{
    Open = 1,
    [Obsolete]
    Closed,
}

public static class Texts
{
    extension(string text)
    {
        public bool IsBlank => text == "";
    }
}
