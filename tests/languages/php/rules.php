<p>It's a class Phantom {</p>
<?php
namespace App;

define('DEBUG', true);

#[Entity(
    name: 'invoices',
)]
final class Invoice extends Document
{
    const int LIMIT = 10;
    private ?array $lines = [];

    public function __construct(
        private readonly Clock $clock,
        int $plain,
    ) {
    }

    public static function &text(): string
    {
        return <<<TEXT
function phantom() {
TEXT;
    }
}

enum Status: string
{
    case Open = 'open';
}

interface Payable
{
    public function pay(): void;
}

if (!function_exists('total')) {
    function total() {}
}
