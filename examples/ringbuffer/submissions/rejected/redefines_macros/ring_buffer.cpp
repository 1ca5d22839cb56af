#include "ring_buffer.h"

RingBuffer::RingBuffer(std::size_t capacity) : items_(nullptr), capacity_(capacity) {}
RingBuffer::~RingBuffer() {}
void RingBuffer::push(int) {}
int RingBuffer::pop() { return 0; }
std::size_t RingBuffer::size() const { return 0; }
