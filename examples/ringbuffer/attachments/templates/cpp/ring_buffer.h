#pragma once

#include <cstddef>

class RingBuffer {
 public:
  explicit RingBuffer(std::size_t capacity);
  RingBuffer(const RingBuffer&) = delete;
  RingBuffer& operator=(const RingBuffer&) = delete;
  ~RingBuffer();

  void push(int value);
  int pop();
  std::size_t size() const;

 private:
  int* items_;
  std::size_t capacity_;
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};
