"""The doctor uses this module to ask the user to look, listen and press buttons."""


class Prompter:
    def __init__(self, interactive: bool) -> None:
        self.interactive = interactive

    def tell(self, request: str) -> None:
        print(f"\n{request}", flush=True)

    def ask(self, question: str, answers: tuple[str, ...] = ("yes", "no")) -> str | None:
        """One of the answers, of which the first letter will do. None if nobody can answer."""
        while self.interactive:
            try:
                typed = input(f"\n{question} [{'/'.join(answers)}] ").strip().lower()
            except EOFError:
                print()
                break
            for answer in answers:
                if typed and answer.startswith(typed):
                    return answer
        return None
