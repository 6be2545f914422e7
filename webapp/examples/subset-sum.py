numbers, chosen = [8, 6, 5, 3], []


def reach(goal, at):
    if goal == 0:
        return True
    if goal < 0 or at == len(numbers):
        return False
    chosen.append(numbers[at])
    if reach(goal - numbers[at], at + 1):
        return True
    chosen.pop()
    return reach(goal, at + 1)


print(reach(9, 0), chosen)
