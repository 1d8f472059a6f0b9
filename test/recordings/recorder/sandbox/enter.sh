# Runs one recipe as the user $1. It starts in the recipe's scratch folder, inside fresh namespaces.
set -e
[ $$ = 1 ] || { echo 'This script only runs in the namespaces that the recorder makes.' >&2; exit 2; }

# The job sees none of the machine's sockets or home folders, and what it writes to the system is thrown away.
export RECORDER=/run/recorder
chmod 755 .
mount -t tmpfs -o mode=755 tmpfs /run
mkdir -p $RECORDER /run/lock /builds builds/acme/app
mount --bind . $RECORDER
overlay() {
  mkdir -p "/run/layers$2/upper" "/run/layers$2/work" "$2"
  mount -t overlay -o "lowerdir=$1,upperdir=/run/layers$2/upper,workdir=/run/layers$2/work" overlay "$2"
}
for folder in /etc /usr /var; do overlay $folder $folder; done
for folder in /tmp /home /srv /dev/shm; do mount -t tmpfs tmpfs $folder; done
mkdir -p /home/ci /srv/www
mount --bind /home/ci /root
mount --bind $RECORDER/builds /builds

# 127.0.9.x stands for other machines. Any other name fails to resolve, since no name server listens.
hostname runner-1
ip link set lo up
ip address add 127.0.9.2/24 dev lo
rm -f /etc/hosts /etc/resolv.conf /etc/pip.conf
echo 'nameserver 127.0.0.1' >/etc/resolv.conf
{
  echo '127.0.0.1 localhost runner-1'
  echo 127.0.9.9 {api,aws,cache,db,deploy,downloads,gitlab,k8s,packages,registry,staging}.example.com
} >/etc/hosts

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj '/CN=Acme CA' \
  -addext keyUsage=keyCertSign -keyout /run/ca.key -out /run/ca.crt 2>/dev/null
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj '/CN=*.example.com' \
  -addext 'subjectAltName=DNS:*.example.com' -addext basicConstraints=CA:FALSE -CA /run/ca.crt -CAkey /run/ca.key \
  -keyout /run/server.key -out /run/server.crt 2>/dev/null
cp /run/ca.crt /etc/ssl/certs/ca-certificates.crt

source $RECORDER/environment.sh
source $RECORDER/helpers.sh
cd /builds/acme/app
if [ -f $RECORDER/stub.json ]; then
  node $RECORDER/stub.mjs &
  wait_until test -f /run/stub-ready
fi
source $RECORDER/setup.sh >&2

set +e
bash $RECORDER/version.sh >$RECORDER/version 2>&1
setpriv --reuid "$1" /usr/bin/bash <$RECORDER/step.sh 2>&1 | cat >$RECORDER/output
echo "${PIPESTATUS[0]}" >$RECORDER/exit-code
bash $RECORDER/report.sh >$RECORDER/report || true
