#!/usr/bin/env bash
# Builds the Dockerfile and uses the image, without a Docker engine or an image
# registry: buildah builds it on stand-ins for its two base images.
#
# Usage: docker/try.sh [DIR [STEP...]]    (steps: stand_ins build use; default: all)
# DIR keeps the images between runs. Without it, nothing is left behind.
#
# Needs root, buildah, netavark, debootstrap, iproute2 and Go. It passes on
# DEBIAN_MIRROR, SSL_CERT_FILE, GOPROXY, GOSUMDB, PIP_INDEX_URL and
# NPM_CONFIG_REGISTRY where they are set.
set -euo pipefail

steps=(stand_ins build use)
[ $# -le 1 ] || steps=("${@:2}")
if [ $# -gt 0 ]; then
	mkdir -p "$1"
	dir=$(realpath "$1")
else
	dir=$(mktemp -d)
	trap 'rm -rf --one-file-system "$dir"' EXIT
fi
cd "$(dirname "$0")/.."

buildah=(buildah --root "$dir/storage" --runroot "$dir/run" --storage-driver vfs)
policy=(--signature-policy "$dir/policy.json")
export BUILDAH_ISOLATION=chroot CONTAINERS_CONF=$dir/containers.conf
echo '{"default": [{"type": "reject"}], "transports": {"containers-storage": {"": [{"type": "insecureAcceptAnything"}]}}}' >"$dir/policy.json"
cat >"$CONTAINERS_CONF" <<-END
	[containers]
	default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
	[engine]
	helper_binaries_dir = ["/usr/lib/podman", "/usr/libexec/podman"]
END

# stand_in NAME FOLDER PLACE [NAME=VALUE...] makes an image that holds FOLDER at PLACE.
stand_in() {
	local container setting
	container=$("${buildah[@]}" from "${policy[@]}" scratch)
	"${buildah[@]}" copy --quiet "$container" "$2" "$3"
	for setting in PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "${@:4}"; do
		"${buildah[@]}" config --env "$setting" "$container"
	done
	"${buildah[@]}" commit "${policy[@]}" --quiet --rm --format docker "$container" "$1"
}

stand_ins() {
	local trust=() name
	debootstrap --variant=minbase trixie "$dir/debian" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} | tail -n 1
	rm -f "$dir"/debian/var/cache/apt/archives/*.deb
	# As in Debian's own image.
	printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$dir/debian/usr/sbin/policy-rc.d"
	if [ -n "${SSL_CERT_FILE:-}" ]; then
		install --mode 644 "$SSL_CERT_FILE" "$dir/debian/etc/stand-in.crt"
		for name in SSL_CERT_FILE PIP_CERT NODE_EXTRA_CA_CERTS; do
			trust+=("$name=/etc/stand-in.crt")
		done
	fi
	stand_in localhost/debian-stand-in "$dir/debian" / "${trust[@]}"
	stand_in localhost/go-stand-in "$(go env GOROOT)" /usr/local/go
	rm -rf --one-file-system "$dir/debian"
}

build() {
	local mirrors=() name
	for name in GOPROXY GOSUMDB PIP_INDEX_URL NPM_CONFIG_REGISTRY; do
		[ -z "${!name:-}" ] || mirrors+=(--build-arg "$name")
	done
	# Only Docker's format keeps the health check.
	"${buildah[@]}" build "${policy[@]}" --pull-never --format docker "${mirrors[@]}" \
		--build-arg BASE_IMAGE=localhost/debian-stand-in --build-arg GO_IMAGE=localhost/go-stand-in \
		--file docker/Dockerfile --tag localhost/nqlab .
	"${buildah[@]}" images localhost/nqlab
}

# inside CHECK [OPTION...] runs a check of try-inside.sh in the container, with no network but its own loopback.
inside() {
	echo "-- $1"
	unshare --net --pid --fork --kill-child --mount-proc sh -c 'ip link set lo up && exec "$@"' sh \
		"${buildah[@]}" run --volume "$PWD/docker/try-inside.sh:/try-inside.sh:ro" "${@:2}" \
		--env "START=$start" --env "HEALTH=$health" "$container" bash /try-inside.sh "$1"
}

# volume OWNER makes an empty folder.
volume() {
	local folder
	folder=$(mktemp -d "$dir/volume-XXXXXX")
	chown "$1" "$folder"
	echo "$folder"
}

use() {
	local container start health
	container=$("${buildah[@]}" from "${policy[@]}" --pull-never localhost/nqlab)
	start=$("${buildah[@]}" inspect --format '{{range .Docker.Config.Entrypoint}}{{.}} {{end}}{{range .Docker.Config.Cmd}}{{.}} {{end}}' "$container")
	health=$("${buildah[@]}" inspect --format '{{index .Docker.Config.Healthcheck.Test 1}}' "$container")
	inside notebook --volume "$(volume 1000:100):/home/jovyan"
	inside under_hub --volume "$(volume 1000:100):/home/jovyan"
	inside marking --volume "$(volume 1000:100):/home/jovyan" --volume "$PWD/examples:/examples:ro"
	inside another_user --user 4321:100 --volume "$(volume 4321):/home/jovyan/work"
	inside foreign_folder --volume "$(volume 4321):/home/jovyan/work"
	"${buildah[@]}" rm "$container" >/dev/null
}

for step in "${steps[@]}"; do
	echo "== $step"
	case $step in
	stand_ins) stand_ins ;;
	build) build ;;
	use) use ;;
	*)
		echo "try.sh: there is no step $step" >&2
		exit 2
		;;
	esac
done
echo "Passed in $SECONDS s."
