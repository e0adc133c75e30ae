<?php

declare(strict_types=1);

namespace App\Billing;

use App\Support\{Clock, Money as Cash};

const VERSION = '1.0', BUILD = 7;
define('DEBUG', false);
$scratch = 1;
$format = function (int $cents) use ($scratch): string {
    return "$cents";
};
$double = fn ($n) => $n * 2;

/**
 * An amount that is owed.
 */
#[Entity]
#[Table(name: 'invoices')]
final readonly class Invoice extends Document implements Payable, \Countable
{
    use Stamps;

    final public const int LIMIT = 10;
    const OPEN = 1,
        PAID = 2;

    /** @var list<Line> */
    private array $lines = [
        'first',
    ];
    public static ?int $count = 0, $total;
    var $legacy;

    public string $title {
        get => strtoupper($this->title);
        set(string $value) {
            $this->title = $value;
        }
    }

    public function __construct(
        #[Id] public private(set) int $id, // never changes
        protected readonly Clock $clock = new Clock(),
        string $plain = '',
    ) {
        $local = function () {};
    }

    # Adds the lines up.
    #[Pure]
    public static function &list((A&B)|null $filter, int ...$rest): static
    {
        static $memo = [];
        return new class($filter) extends Base {
            private int $seen = 0;
            public function run(): never {}
        };
    }
}

interface Payable extends Stringable
{
    public string $name { get; }
    public function pay(Cash $amount): void;
}

trait Stamps
{
    abstract protected function now();
}

enum Status: string implements HasLabel
{
    case Open = 'open';
    #[Deprecated]
    case Paid = 'paid';
    const DEFAULT = self::Open;

    public function label(): string
    {
        return match ($this) { self::Open => 'o', default => 'p' };
    }
}

if (!function_exists('total')):
    function total() {
        function inner() {}
    }
endif;
