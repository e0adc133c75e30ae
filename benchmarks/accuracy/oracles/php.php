<?php
// PHP's declarations, according to PHP-Parser 4.

require 'PhpParser/autoload.php';

use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Stmt;

// With several nodes, the first and last line of any of them is right.
function emit(string $status, string $kind, string $name, Node ...$nodes): void
{
    $starts = implode(',', array_map(fn ($node) => $node->getStartLine(), $nodes));
    $ends = implode(',', array_map(fn ($node) => $node->getEndLine(), $nodes));
    echo "$status $kind $starts $ends $name\n";
}

function emitParts(string $kind, Node $statement, array $parts, string $sigil = ''): void
{
    foreach ($parts as $part) {
        $spans = count($parts) > 1 ? [$statement, $part] : [$statement];
        emit('required', $kind, $sigil . $part->name, ...$spans);
    }
}

function describe(Node $node): void
{
    if ($node instanceof Stmt\ClassLike && $node->name) {
        emit('required', 'class', $node->name, $node);
    } elseif ($node instanceof Stmt\ClassMethod || $node instanceof Stmt\Function_) {
        emit('required', 'function', $node->name, $node);
    } elseif ($node instanceof Stmt\EnumCase) {
        emit('required', 'variant', $node->name, $node);
    } elseif ($node instanceof Stmt\Property) {
        emitParts('field', $node, $node->props, '$');
    } elseif ($node instanceof Stmt\ClassConst || $node instanceof Stmt\Const_) {
        emitParts('constant', $node, $node->consts);
    } elseif ($node instanceof Stmt\Namespace_) {
        emit('optional', 'module', '*', $node);
    } elseif ($node instanceof Node\Param && $node->flags) {
        emit('optional', 'field', '$' . $node->var->name, $node);
    } elseif ($node instanceof Expr\Assign && $node->expr instanceof Node\FunctionLike) {
        emit('optional', 'function', '*', $node);
    } elseif ($node instanceof Expr\FuncCall && $node->name instanceof Node\Name) {
        if ($node->name->toLowerString() === 'define') {
            emit('optional', 'constant', '*', $node);
        }
    }
}

$parser = new PhpParser\Parser\Php7(new PhpParser\Lexer\Emulative());
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    echo "file $path\n";
    try {
        $tree = $parser->parse(file_get_contents($path));
        array_map('describe', (new PhpParser\NodeFinder())->findInstanceOf($tree, Node::class));
    } catch (PhpParser\Error) {
        echo "rejected\n";
    }
}
