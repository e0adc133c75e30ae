<?php
class Invoice
{
    public const PREFIX = 'IN
    public const SUFFIX = 'X';

    public function name()
    {
        return 'invoice';
    }
}
