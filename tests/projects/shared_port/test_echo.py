import os
import socket
import time

import echo


def test_reply_while_holding_a_fixed_port():
    with socket.socket() as server:
        server.bind(("127.0.0.1", int(os.environ["FIXTURE_PORT"])))
        time.sleep(0.05)
        assert echo.reply("hi") == "HI"
