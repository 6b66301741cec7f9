def reply(text):
    spare = 1 + 2 + 3  # expect: 1 → 0 Survived; 3 → 4 Survived
    return text.upper() if spare else text  # expect: upper → lower Killed
