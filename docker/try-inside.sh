#!/usr/bin/env bash
# The checks that try.sh runs inside the image. START and HEALTH are the image's own commands.
set -euo pipefail

notebook=01-beyond-classical-search.ipynb
log=$(mktemp)

# expect WHAT GOT WANTED
expect() {
	if [ "$2" != "$3" ]; then
		echo "$1: got '$2', want '$3'. The server said:" >&2
		cat "$log" >&2
		exit 1
	fi
	echo "ok: $1"
}

# status PATH prints the status of a GET. Like a published port, it asks at an address other than 127.0.0.1.
status() {
	python3 -c 'import http.client, sys
server = http.client.HTTPConnection("127.0.0.2", 8888)
server.request("GET", sys.argv[1])
print(server.getresponse().status)' "$1"
}

start() {
	expect "unhealthy before the start" "$($HEALTH 2>/dev/null || echo $?)" 1
	$START >"$log" 2>&1 &
	for _ in $(seq 180); do
		if $HEALTH 2>/dev/null || [ -z "$(jobs -r)" ]; then break; fi
		sleep 1
	done
	expect "healthy after it" "$($HEALTH && echo 0)" 0
	expect "the course is written" "$(ls "work/$notebook")" "work/$notebook"
}

stop() {
	local code=0
	kill -TERM $!
	wait $! || code=$?
	expect "stops on SIGTERM" "$code" 0
}

notebook() {
	expect "the user" "$(id -un):$(id -u):$(id -g)" jovyan:1000:100
	expect "no route out" "$(tail -n +2 /proc/net/route)" ""
	expect "/opt is read-only" "$(find /opt ! -type l -writable -print -quit)" ""
	start
	local token
	token=$(grep -m 1 -oP 'token=\K\w{48}' "$log")
	expect "refuses without the token" "$(status /api/contents)" 403
	expect "serves with the token" "$(status "/api/contents/$notebook?token=$token")" 200
	expect "serves ECharts" "$(status "/kernelspecs/nqlab/echarts.min.js?token=$token")" 200
	stop

	# A cell that compiles nothing but its own package has found a warm cache.
	cat >/tmp/warm.ipynb <<-'END'
		{"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": {"name": "nqlab", "display_name": "Go"}}, "cells": [
		{"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null,
		 "source": "!cd $NQLAB_SOURCE && go build -n ./pkg/... > $HOME/plan 2>&1"}]}
	END
	nqlab run /tmp/warm.ipynb --out /tmp/out
	expect "packages left to compile at first" "$(grep -c '/compile ' plan)" 0

	nqlab run "work/$notebook" --out /tmp/out
	local chart='class=\\"nqlab-chart\\"><img'
	expect "the notebook draws its $(grep -c "$chart" "work/$notebook") charts" \
		"$(grep -c "$chart" "/tmp/out/$notebook" || echo none)" "$(grep -c "$chart" "work/$notebook")"
}

# under_hub gives the server what Zero to JupyterHub would. It refuses to
# start unless its hub answers, so a file server stands in for one.
under_hub() {
	install -D /dev/null /tmp/mock/hub/api
	(python3 -m http.server 8081 --bind 127.0.0.1 --directory /tmp/mock >/dev/null 2>&1 &)
	export JUPYTERHUB_API_TOKEN=unused JUPYTERHUB_USER=student JUPYTERHUB_CLIENT_ID=jupyterhub-user-student \
		JUPYTERHUB_API_URL=http://127.0.0.1:8081/hub/api JUPYTERHUB_SERVICE_PREFIX=/user/student/ \
		JUPYTERHUB_SERVICE_URL=http://0.0.0.0:8888/user/student/ MEM_LIMIT=2147483648
	start
	expect "runs under a warden" "$(grep -lsa 'nqlab.warde[n]' /proc/[0-9]*/cmdline | wc -l)" 1
	expect "serves under the base URL" "$(status /user/student/api)" 200
	expect "sends a stranger to log in" "$(status /user/student/lab)" 302
	stop
}

# marking hands out the example, and marks a right and a blank submission.
marking() {
	mkdir submissions
	cp /examples/homework/climbing.ipynb submissions/right.ipynb
	nqlab homework assign /examples/homework/climbing.ipynb --out submissions
	mv submissions/climbing.ipynb submissions/blank.ipynb
	nqlab homework mark /examples/homework/climbing.ipynb submissions --out marked
	expect "the marks" "$(cut -d, -f1,2 marked/marks.csv | paste -sd' ')" "student,total blank,0 right,10"
}

another_user() {
	start
	stop
	nqlab doctor
}

foreign_folder() {
	timeout 60 bash -c "$START" >"$log" 2>&1 || true
	expect "names the remedy" "$(grep -o 'NB_UID=[0-9]*' "$log")" NB_UID=4321
}

"$1"
