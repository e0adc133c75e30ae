<?php

class Invoice
{
    public function before()
    {
        return 1;
    }

    public function unfinished($lines)
    {
        foreach ($lines as $line) {
            $this->add($line,
    }

    public function after()
    {
        return 2;
    }
}

function later() {}
