from wutherwyld.cli import main

main(prog_name="wutherwyld")
