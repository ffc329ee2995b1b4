"""Jupyter's own tests of a kernel, and the parts of messaging.rst that they leave out."""

import unittest
from typing import Any, ClassVar

from jupyter_kernel_test import KernelTests

TIMEOUT = 180
Message = dict[str, Any]


class Nqlab(KernelTests):
    kernel_name = "nqlab"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'log.Print("oops")'
    completion_samples: ClassVar = [{"text": "queens.HillCli", "matches": {"HillClimb"}}]
    complete_code_samples: ClassVar = ["1", "func f() {}"]
    incomplete_code_samples: ClassVar = ["1 +", "func f() {"]
    invalid_code_samples: ClassVar = ["1 2", "x := )"]
    code_page_something = "queens.Solve?"
    code_generate_error = 'panic("oops")'
    code_execute_result: ClassVar = [{"code": "1+2+3", "result": "6"}, {"code": "[]int{4, 5}", "result": "[4 5]"}]
    code_display_data: ClassVar = [{"code": "nb.Show(queens.Board{0})", "mime": "text/html"}]
    code_history_pattern = "1?2*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "queens.Solve"

    def get_non_kernel_info_reply(self, timeout: float | None = None) -> Any:
        return super().get_non_kernel_info_reply(TIMEOUT)  # the first cell may compile packages

    def published(self, request: str) -> list[Message]:
        messages: list[Message] = []
        while not messages or messages[-1]["content"].get("execution_state") != "idle":
            message = self.kc.get_iopub_msg(timeout=TIMEOUT)
            if message["parent_header"].get("msg_id") == request:
                messages.append(message)
        return messages

    def execute(self, code: str, **options: Any) -> tuple[Message, list[str]]:
        self.flush_channels()
        request = self.kc.execute(code, **options)
        return self.get_non_kernel_info_reply()["content"], [m["msg_type"] for m in self.published(request)]

    def test_a_silent_request_shows_nothing(self) -> None:
        reply, kinds = self.execute("fmt.Println(1)\n2", silent=True)
        assert (reply["status"], kinds) == ("ok", ["status", "status"])

    def test_user_expressions(self) -> None:
        reply, _ = self.execute("n := 6", user_expressions={"good": "n * 7", "bad": "unknown"})
        assert reply["user_expressions"]["good"]["data"] == {"text/plain": "42"}
        assert reply["user_expressions"]["bad"]["status"] == "error"

    def test_without_stdin_nothing_waits(self) -> None:
        for code in ["var n int\nfmt.Scan(&n)", 'gonbui.RequestInput("n", false)\ntime.Sleep(time.Hour)']:
            reply, _ = self.execute(code, allow_stdin=False, stop_on_error=False)
            assert "nobody to type it" in reply["evalue"]

    def test_every_request_ends_in_idle(self) -> None:
        for channel, kind, content in [
            (self.kc.control_channel, "kernel_info_request", {}),
            (self.kc.control_channel, "interrupt_request", {}),
            (self.kc.shell_channel, "comm_open", {"comm_id": "1", "target_name": "unknown", "data": {}}),
        ]:
            message = self.kc.session.msg(kind, content)
            channel.send(message)
            assert self.published(message["header"]["msg_id"])[0]["content"]["execution_state"] == "busy"


if __name__ == "__main__":
    unittest.main(defaultTest="Nqlab", verbosity=2)
