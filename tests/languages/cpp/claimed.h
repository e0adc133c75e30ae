#pragma once

class Timer {
 public:
  void start();
};
