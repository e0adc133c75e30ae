#pragma once
int width(const Span& span);
