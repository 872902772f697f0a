import threading

from snakemake.scheduling.job_scheduler import JobScheduler

from senseshift.workflow.ending import hasten_exit


def test_snakemakes_timer_is_cancelled_and_no_other():
    before = set(threading.enumerate())
    JobScheduler._schedule_reevalutation(None, 600)
    (schedulers,) = set(threading.enumerate()) - before
    users = threading.Timer(600, print)
    users.start()
    try:
        hasten_exit()
        assert schedulers.finished.is_set() and not users.finished.is_set()
    finally:
        schedulers.cancel()
        users.cancel()
