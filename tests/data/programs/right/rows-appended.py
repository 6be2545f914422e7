def make():
    maze = []
    maze.append(["#","#","#","O","#"])
    maze.append(["#"," "," "," ","#"])
    maze.append(["#"," ","#"," ","#"])
    maze.append(["#"," "," ","#","#"])
    maze.append(["#","#","X","#","#"])
    return maze
def walk(maze, r, c, seen):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[0])) or maze[r][c] == "#" or (r,c) in seen:
        return False
    if maze[r][c] == "X":
        return True
    seen.add((r,c))
    return any(walk(maze, r+a, c+b, seen) for a, b in [(1,0),(0,1),(-1,0),(0,-1)])
def main():
    print(walk(make(), 0, 3, set()))
if __name__ == "__main__":
    main()
