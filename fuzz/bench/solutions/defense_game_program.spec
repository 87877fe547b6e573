# defense_game as a program.
n: int(1..1e9), k: int(1..500_000)
enemy: list(1..1e6, int(1..1e6))

oracle when len(enemy) <= 12
limit time 10s
