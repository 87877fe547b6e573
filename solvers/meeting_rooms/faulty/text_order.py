# Fault: sorts the times while they are still text, so 10 comes before 9.
import sys


def main():
    n = int(sys.stdin.readline())
    meetings = [sys.stdin.readline().split() for _ in range(n)]
    meetings.sort(key=lambda meeting: (meeting[1], meeting[0]))
    held = 0
    free_from = 0
    for start, end in meetings:
        if int(start) >= free_from:
            held += 1
            free_from = int(end)
    print(held)


if __name__ == "__main__":
    main()
