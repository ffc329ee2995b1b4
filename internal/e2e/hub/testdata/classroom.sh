#!/usr/bin/env bash
# Follows docs/classroom.md, and becomes the hub. It must run in mount and PID
# namespaces of its own, where its accounts and processes end with it.
# Usage: classroom.sh STATE INSTALLATION [NAME:GROUP:PASSWORD...]
set -euo pipefail
[ $$ -eq 1 ] || {
	echo "not in a namespace: refusing to make accounts" >&2
	exit 2
}
state=$1 installation=$2
cd "$state"

mount -t proc proc /proc
mkdir layers
mount -t tmpfs none layers
mkdir layers/etc layers/work
mount -t overlay -o "lowerdir=/etc,upperdir=$state/layers/etc,workdir=$state/layers/work" none /etc
mount --bind -o ro "$installation" "$installation"
# The students' homes and temporary files. The installation may lie in any folder but this one.
mount -t tmpfs -o mode=755 none /mnt
mkdir --mode 1777 /mnt/tmp

groupadd --force nqlab
groupadd --force nqlab-teachers
mount -t tmpfs -o mode=755 none /srv
install --directory --group nqlab-teachers --mode 2775 /srv/nqlab-exchange
for account in "${@:3}"; do
	IFS=: read -r name group password <<<"$account"
	useradd --no-log-init --create-home --home-dir "/mnt/$name" --shell /bin/bash --groups "$group" "$name"
	chpasswd <<<"$name:$password"
done
# In the class, but with root's user ID.
useradd --no-log-init --non-unique --uid 0 --home-dir /mnt/root1 --groups nqlab root1 2>/dev/null

# Lets a test drive JupyterLab's page.
mkdir -p /etc/jupyter
echo '{"LabApp": {"expose_app_in_browser": true}}' >/etc/jupyter/jupyter_server_config.json

exec env --ignore-environment PATH="$PATH" LANG=C.UTF-8 \
	"$installation/bin/jupyterhub" --config "$installation/jupyterhub_config.py"
