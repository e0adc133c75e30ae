#pragma once
struct Span {
    int low, high;
    Span(int end) : low(0), high(end) {}
};
