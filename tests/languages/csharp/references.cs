using System.Text;
using static System.Math;
using Map = Shop.Tables.Lookup;

class Cart : Basket, IPriced<Money>
{
    Receipt Pay(Card card, List<Coupon> coupons)
    {
        var bank = new Bank();
        bank?.Charge<Euro>(card);
        return Print(card as Debit);
    }
}
