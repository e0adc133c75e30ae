module;
#include <cstddef>
export module harbor.tide:gauge;
import std;
import :part;
export import harbor.core;
import <vector>;
import "local.h";

/// Hours between tides.
export constexpr int kHours = 12;
export using Level = int;
export enum class Phase { ebb, flood };

export namespace tide {
export class Gauge {
 public:
  int level() const { return level_; }
};

export template <typename T>
T peak(T a, T b) {
  return a > b ? a : b;
}

template <typename T>
concept Wet = true;
}

export
void drain();

export {
struct Mark { int at; };
void reset(Gauge& g);
}

export extern "C" int legacy();
export using std::size_t;

module :private;
void hidden() { module.load(); import(1); }
