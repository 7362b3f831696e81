"""Workers with no processes, which take a second each to start. `test_workers.py` tests the real ones."""

import pickle


def _sent(value):
    return pickle.loads(pickle.dumps(value))


class InlineWorkers:
    """All that would pass between processes is pickled, so what could not pass fails here too."""

    def start(self):
        pass

    async def run(self, owner, budget, job, *args, **kwargs):
        is_stub = getattr(job, "__module__", "").startswith("tests.")
        job, args, kwargs = job if is_stub else _sent(job), _sent(args), _sent(kwargs)
        try:
            return _sent(job(*args, **kwargs))
        except Exception as error:
            raise _sent(error) from error

    async def close(self):
        pass
