from tests.session.conftest import edit, ford, journey, sit

__all__ = ["edit", "ford", "journey", "sit"]
