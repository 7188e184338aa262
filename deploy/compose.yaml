# One replica, with SQLite on a volume. It reads dagdoctor.yaml and .env from this folder; see docs/setup.md.
name: dagdoctor

services:
  dagdoctor:
    build: ..
    restart: unless-stopped
    env_file: .env
    ports:
      - 127.0.0.1:8080:8080  # plain HTTP: put a TLS proxy in front to take webhooks
    extra_hosts:
      - host.docker.internal:host-gateway  # for an Airflow on this machine
    volumes:
      - state:/var/lib/dagdoctor
      - type: bind
        source: ./dagdoctor.yaml
        target: /etc/dagdoctor/dagdoctor.yaml
        read_only: true
        bind: {create_host_path: false}
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local  # rotates, which the default does not

volumes:
  state:
