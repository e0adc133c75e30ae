#pragma once
struct Span {
    int low, high;
    int width() const { return high - low; }
};
