count = int(input())
numbers = [int(word) for word in input().split()]
# Your solution goes here.
print(numbers[0])
