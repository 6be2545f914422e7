maze = [[True, True, False, True], [False, True, True, True], [True, True, False, True]]
seen = []


def run(r, c):
    try:
        if r < 0 or c < 0 or not maze[r][c] or [r, c] in seen:
            return False
    except:
        return False
    seen.append([r, c])
    if r == 2 and c == 3:
        return True
    return run(r, c + 1) or run(r + 1, c) or run(r, c - 1) or run(r - 1, c)


def main():
    print("yes" if run(0, 0) else "no")
    return 0


raise SystemExit(main())
