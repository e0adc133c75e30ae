<?php
namespace First;

class One {}

// The second.
namespace Second\Inner;

function two() {}
