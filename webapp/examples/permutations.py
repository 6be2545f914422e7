chosen = []


def arrange(left):
    if not left:
        print("".join(chosen))
    for letter in left:
        chosen.append(letter)
        arrange(left.replace(letter, ""))
        chosen.pop()


arrange("ABC")
