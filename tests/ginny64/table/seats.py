"""Players for the tests: each makes the computer's move, but by a person's means."""

from cardgames.crazy_eights import moves as eights
from cardgames.gin import moves as gin
from cardgames.hearts import moves as hearts
from ginny64.table.scene import YOU


class Clock:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


def gestures(move):
    """A move as the cards to pick and the keys of the choices to make, in order."""
    match move:
        case hearts.Move(hearts.Action.PASS, cards):
            return [*cards, "P"]
        case hearts.Move(_, cards):
            return list(cards)
        case eights.Move(eights.Action.PLAY, card, suit):
            return [card] if suit is None else [card, suit.name[0]]
        case eights.Move(action):
            return ["S" if action is eights.Action.DRAW else "P"]
        case gin.Move(gin.Action.DISCARD, card):
            return [card]
        case gin.Move(action):
            return ["Enter" if action is gin.Action.COUNT else action.value[0].upper()]


def play_hand(sitting, hands):
    """`hands` has pick(card), choose(choice) and wait()."""
    while not sitting.scene.result:
        if sitting.scene.to_move != YOU:
            hands.wait()
            continue
        made = len(sitting.match.moves)
        for gesture in gestures(sitting.match.computer_move()):
            choices = {choice.key: choice for choice in sitting.scene.choices}
            if len(sitting.match.moves) > made:  # a last eight calls no suit
                break
            if isinstance(gesture, str):
                hands.choose(choices.get(gesture) or choices["G"])  # a knock with nothing is offered as gin
            else:
                hands.pick(gesture)
        assert len(sitting.match.moves) > made, sitting.message


def play_game(sitting, hands):
    play_hand(sitting, hands)
    while not sitting.match.game.is_over:
        hands.choose(*sitting.scene.choices)
        play_hand(sitting, hands)


class Direct:
    """A front end without a screen, which calls the sitting itself."""

    def __init__(self):
        self.now = Clock()
        self.questions = []
        self.cues = []
        self.lobby = None

    def ask(self, question):
        self.questions.append(question)

    def sound(self, cue):
        self.cues.append(cue)

    def answer(self, label):
        next(answer for answer in self.questions.pop().answers if answer.label == label).action()

    def pick(self, card):
        self.lobby.sitting.pick(card)

    def choose(self, choice):
        self.lobby.sitting.choose(choice)

    def wait(self, seconds=2):
        self.now.seconds += seconds
        self.lobby.tick()
