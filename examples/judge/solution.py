"""A right solution of Codeforces 1382B, for docs/contestants.md."""

for _ in range(int(input())):
    input()
    heaps = [int(word) for word in input().split()]
    ones = next((place for place, heap in enumerate(heaps) if heap > 1), len(heaps) - 1)
    print("Second" if ones % 2 else "First")
