numbers = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31]


def search(wanted, low, high):
    if low > high:
        return -1
    middle = (low + high) // 2
    if numbers[middle] < wanted:
        return search(wanted, middle + 1, high)
    if numbers[middle] > wanted:
        return search(wanted, low, middle - 1)
    return middle


print(search(19, 0, len(numbers) - 1))
