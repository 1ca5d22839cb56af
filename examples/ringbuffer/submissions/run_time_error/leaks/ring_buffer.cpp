#include "ring_buffer.h"

#include <cstdlib>

RingBuffer::RingBuffer(std::size_t capacity) : items_(new int[capacity]), capacity_(capacity) {}
RingBuffer::~RingBuffer() {}

void RingBuffer::push(int value) {
  if (size_ == capacity_) pop();
  items_[(first_ + size_++) % capacity_] = value;
}

int RingBuffer::pop() {
  if (size_ == 0) std::abort();
  const int value = items_[first_];
  first_ = (first_ + 1) % capacity_;
  --size_;
  return value;
}

std::size_t RingBuffer::size() const { return size_; }
