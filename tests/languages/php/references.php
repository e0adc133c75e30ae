<?php
use App\Support\Clock;
use App\Models\{Order, Line as Row};
use function App\Text\slug;
use Countable;
require_once __DIR__ . '/../boot.php';
include('header.php');

#[Entity]
class Invoice extends \App\Document implements Countable
{
    use Stamps;

    public function total(?Order $order): Money
    {
        $clock = new Clock(); // ignored(1)
        if ($order instanceof Draft) {
            return Money::zero(Currency::EURO);
        }
        return $order?->lines()->sum(slug('not_called(1)'));
    }
}
