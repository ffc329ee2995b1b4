# Values for the Zero to JupyterHub chart, version 4.4.0. See docs/classroom.md.
# Replace everything that names example.edu.

hub:
  config:
    JupyterHub:
      # The chart's default lets anyone in with any password.
      authenticator_class: generic-oauth
      # A student controls every page of their server, so each server gets a web origin of its own.
      subdomain_host: https://nqlab.example.edu
      cookie_host_prefix_enabled: true
    Spawner:
      disable_user_config: true
    GenericOAuthenticator:
      login_service: your university account
      # client_secret is given on helm's command line, and stays out of this file.
      client_id: nqlab
      oauth_callback_url: https://nqlab.example.edu/hub/oauth_callback
      authorize_url: https://login.example.edu/authorize
      token_url: https://login.example.edu/token
      userdata_url: https://login.example.edu/userinfo
      scope: [openid, profile, groups]
      # The one claim that OpenID Connect keeps unique, and that a user cannot choose.
      username_claim: sub
      manage_groups: true
      auth_state_groups_key: oauth_user.groups
      allowed_groups: [nqlab, nqlab-teachers]
  loadRoles:
    teacher:
      groups: [nqlab-teachers]
      scopes:
        - admin-ui
        - list:users!group=nqlab
        - read:users!group=nqlab
        - servers!group=nqlab
        - access:servers!group=nqlab

proxy:
  https:
    enabled: true
    # A certificate for nqlab.example.edu and *.nqlab.example.edu, which the chart cannot get by itself.
    type: secret
    secret:
      name: nqlab-tls

singleuser:
  image:
    name: registry.example.edu/nqlab
    tag: "1"
  # The chart's default, jupyterhub-singleuser, would not write the course.
  cmd: start-singleuser.py
  cpu:
    guarantee: 0.25
    # Go sizes its worker pools by this limit.
    limit: 2
  memory:
    guarantee: 384M
    limit: 2G
  storage:
    # One volume a student, over /home/jovyan: notebooks, kept results and Go's build cache.
    capacity: 4Gi

cull:
  enabled: true
  timeout: 3600
