<?php
namespace First {
    abstract class Shape
    {
        public private(set) int $sides = 0;
        private(set) ?string $label = null;
        final public string $name = 'x' {
            #[Pure] get { return $this->name; }
        }
        abstract public float $area { get; }
        const ?int NONE = null;
        const CLASS_NAME = self::class, FUNCTION = 2;

        public function __construct(
            final public int $id,
            public string $title { set => trim($value); },
            private array &$shared = [],
        ) {}

        public function pipe(): string
        {
            (void) $this->touch();
            $copy = clone($this, ['sides' => 3]);
            $call = strlen(...);
            $value = static::{$name};
            return new Shape()->name |> trim(...) |> (fn ($s) => "{$s['a']} ${s} $s[0]");
        }

        public function enum(): true|null { return match (true) { default => throw new E() }; }
        public function größe() { $x = 0o17 + 1_000; goto end; end: yield from []; }
        PUBLIC FUNCTION Loud() {}

        public function text()
        {
            return sprintf(<<<'SQL'
                } function phantom() {
                SQL, <<<HTML
            {$this->a["b"]} SQL
            HTML);
        }
    }
}

namespace {
    #[Marked]
    const TAGGED = 1;
    function readonly() {}
    \define("LOUD", 1);
    define($dynamic, 1);

    return new class extends Migration {
        public function up(): void {}
    };
}
